const SEPARATOR = 0xff

/**
 * Alertmanager's own fingerprint (FNV-1a, 64 bits, over the sorted labels), so an alert is one alert
 * by whichever route it comes. It is computed in two 32-bit halves, which is far faster than BigInt.
 */
export function fingerprintOf(labels: Record<string, string>): string {
  let high = 0xcbf29ce4
  let low = 0x84222325
  const mix = (byte: number): void => {
    low = (low ^ byte) >>> 0
    // The prime is 2^40 + 0x1b3.
    const product = low * 0x1b3
    high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0
    low = product >>> 0
  }
  for (const name of Object.keys(labels).sort()) {
    for (const text of [name, labels[name] ?? '']) {
      for (const byte of Buffer.from(text)) mix(byte)
      mix(SEPARATOR)
    }
  }
  return high.toString(16).padStart(8, '0') + low.toString(16).padStart(8, '0')
}
