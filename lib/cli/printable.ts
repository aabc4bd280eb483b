/**
 * Spells out what could steer a terminal, forge a line or reverse text. The escapes are JSON's, so a line
 * of JSON keeps its meaning.
 */
export function printable(text: string): string {
  return text.replace(
    /[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
