import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const css = readFileSync(new URL('globals.css', import.meta.url), 'utf8')

function luminance(hex: string) {
  const [red, green, blue] = [...Buffer.from(hex, 'hex')]
    .map((byte) => byte / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4))
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!
}

const tones = ['accent', 'info', 'success', 'warning', 'danger']
const surfaces = ['background', 'card', 'muted', ...tones.map((tone) => `${tone}-soft`)]
const pairs = [
  ...['foreground', 'muted-foreground', ...tones].flatMap((text) =>
    surfaces.map((surface) => [text, surface]),
  ),
  ['primary-foreground', 'primary'],
]

test.each([':root {', '.dark {'])(
  'all text in the theme at "%s" has AA contrast on every surface',
  (opening) => {
    const theme = css.slice(css.indexOf(opening))
    const contrast = (pair: string[]) => {
      const levels = pair.map(
        (token) => luminance(new RegExp(`--${token}: #(\\w{6})`).exec(theme)![1]!) + 0.05,
      )
      return Math.max(...levels) / Math.min(...levels)
    }
    expect(pairs.filter((pair) => contrast(pair) < 4.5)).toEqual([])
  },
)
