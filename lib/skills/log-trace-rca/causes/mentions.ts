/** Whether the text holds the name whole: `2.4.1` is not in `10.2.4.1` or `2.4.10`, nor `cart` in `cart-db`. */
export function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const [before, after] = /^\d/.test(name)
    ? ['(?<![\\w.])v?', '(?!\\w|[.-]\\d)']
    : ['(?<![\\w-])', '(?![\\w-])']
  return new RegExp(before + literal + after, 'i').test(text)
}
