/** Draws numbers in [0, 1). */
export type Dice = () => number

/** Dice for each tick of a named stream. The same tick rolls the same, however a period is cut up. */
export function diceStream(seed: number, name: string): (tick: number) => Dice {
  const stream = [...name].reduce((state, character) => mix(state + character.charCodeAt(0)), seed)
  return (tick) => {
    let state = mix(stream ^ mix(tick))
    return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32
  }
}

/** A factor within `spread` of 1, most often near it. */
export function jitter(dice: Dice, spread: number): number {
  return 1 + spread * (dice() - dice())
}

export function hexId(dice: Dice, length: number): string {
  let id = ''
  while (id.length < length)
    id += Math.floor((1 + dice()) * 2 ** 24)
      .toString(16)
      .slice(1)
  return id.slice(0, length)
}

export function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals
}

/** The finaliser of MurmurHash3. */
function mix(input: number): number {
  const a = Math.imul(input ^ (input >>> 16), 0x85ebca6b)
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35)
  return (b ^ (b >>> 16)) >>> 0
}
