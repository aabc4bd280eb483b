/** Whether the text holds the name whole: `2.4.1` is not in `10.2.4.1` or `2.4.10`, nor `cart` in `cart-db`. */
export function mentions(text: string, name: string): boolean {
  const [before, after] = /^\d/.test(name)
    ? ['(?<![\\w.])v?', '(?!\\w|[.-]\\d)']
    : ['(?<![\\w-])', '(?![\\w-])']
  return new RegExp(before + RegExp.escape(name) + after, 'i').test(text)
}
