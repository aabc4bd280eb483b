export const MASK = '[masked]'

const secretWord =
  '(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|authorization|cookie|(?:api|access|private|secret|signing|routing|account|license|encryption)[ _.-]?key)'

// By its last word, so `db.password` is a secret and `token.ttl` is not.
const secretName = new RegExp(`(?:${secretWord}|[_.-]pass)$`, 'i')

export function isSecretName(name: string): boolean {
  return secretName.test(name.slice(-40))
}

/** In each pattern the first group is kept and the rest of the match is the secret. */
const secretPatterns = [
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,256}(?=@)/g,
  /(\b(?:authorization|cookie)\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["']?)[^\s"'\\][^\r\n"'\\]*/gi,
  /(\bbearer )(?=[a-z]{0,64}[^a-z\s])[\w.~+/=-]{8,}/gi,
  new RegExp(`(${secretWord}\\\\"[ \\t]{0,4}:[ \\t]{0,4}\\\\")[^"]+?(?=\\\\"|$)`, 'gi'),
  new RegExp(`(${secretWord}["']?[ \\t]{0,4}(?:=>|[:=])[ \\t]{0,4}")(?:[^"\\\\]|\\\\.)+`, 'gi'),
  new RegExp(`(${secretWord}["']?[ \\t]{0,4}(?:=>|[:=])[ \\t]{0,4}')[^']+`, 'gi'),
  new RegExp(
    `((?:${secretWord}|_pass)["']?[ \\t]{0,4}[:=](?!>)[ \\t]{0,4})(?!\\[masked\\]|(?:yes|no)\\))[^\\s"'\\\\&,;]+`,
    'gi',
  ),
  /(\b(?:password|identified by) ')[^']+/gi,
  /(--(?:password|token) )[^\s-]\S*/g,
  /()\beyJ[\w-]{8,2048}\.[\w-]{8,}\.[\w-]*/g,
  /()\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-|sk_live_|opk_|AIza)[\w-]{20,})/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
]

// Nearly all text holds no secret, and one scan for a hint of one is cheaper than every pattern.
const hint =
  /pass|pwd|secret|token|credential|authoriz|cookie|key|bearer|identified|:\/\/|eyJ|A[KS]IA|AIza|gh[pousr]_|_pat_|glpat|xox|sk[-_]|opk_|slack/i

/** Also replaces what PostgreSQL cannot store: NUL, and half of a surrogate pair. */
export function maskText(text: string): string {
  const storable = text.toWellFormed().replaceAll('\0', '\uFFFD')
  if (!hint.test(storable)) return storable
  return secretPatterns.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), storable)
}

/** The value of a setting, as people may see it. */
export function maskSetting(name: string | undefined, value: string): string {
  return name !== undefined && isSecretName(name) ? MASK : maskText(value)
}

/** The field that says what a value is, as in `{key, from, to}` and `{name, value}`. */
const namedBy: Record<string, readonly string[]> = {
  from: ['key'],
  to: ['key'],
  value: ['key', 'name', 'path'],
}

function holdsSecret(owner: Record<string, unknown>, field: string): boolean {
  const names = Object.hasOwn(namedBy, field) ? (namedBy[field] ?? []).map((name) => owner[name]) : [field]
  return names.some((name) => typeof name === 'string' && isSecretName(name))
}

/** A copy of JSON-like data with every secret masked. */
export function maskDeep<T>(data: T): T {
  if (typeof data === 'string') return maskText(data) as T
  if (Array.isArray(data)) return data.map(maskDeep) as T
  if (typeof data !== 'object' || data === null) return data
  const owner = data as Record<string, unknown>
  return Object.fromEntries(
    Object.entries(owner).map(([field, value]) => [
      maskText(field),
      typeof value === 'string' && holdsSecret(owner, field) ? MASK : maskDeep(value),
    ]),
  ) as T
}
