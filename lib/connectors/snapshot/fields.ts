import { z } from 'zod'

/** Exporters write an absent value as null as often as they leave it out. */
export function optional<S extends z.ZodType>(schema: S): z.ZodType<z.output<S> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined)
}

/** Go writes an absent string as an empty one. */
export const optionalName = z
  .string()
  .trim()
  .nullish()
  .transform((name) => name || undefined)

/** A setting's or label's value, which JSON may hold as a number or a boolean. */
export const scalar = z
  .union([z.string(), z.number(), z.boolean()], 'expected a string, a number or a boolean')
  .transform(String)

const NOT_A_TIME = 'expected an RFC 3339 time with its zone, such as 2026-01-15T12:00:00Z'

/** Unix milliseconds. The fraction is kept: gaps between spans are often shorter than one. */
export const time = z
  .string(NOT_A_TIME)
  .overwrite((text) =>
    text
      .toUpperCase()
      .replace(' ', 'T')
      .replace(/([+-]\d\d)(\d\d)$/, '$1:$2'),
  )
  .check(z.iso.datetime({ offset: true, error: NOT_A_TIME }))
  .transform((text) => Date.parse(text) + Number(`0.${/\.\d{3}(\d+)/.exec(text)?.[1] ?? 0}`))
