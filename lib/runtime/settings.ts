import { isIP } from 'node:net'
import { homedir } from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import { parseOrRefuse } from '@/lib/domain/refusal'

const PORT_RULE = 'must be a whole number from 1 to 65535'

const isOrigin = (text: string): boolean =>
  /^https?:\/\//.test(text) && URL.canParse(text) && new URL(text).href === `${new URL(text).origin}/`

const settingsSchema = z
  .object({
    OPSPILOT_HOME: z.string().default(() => path.join(homedir(), '.opspilot')),
    DATABASE_URL: z
      .string()
      .refine(
        (text) => /^postgres(ql)?:\/\//.test(text),
        'must look like postgresql://user:password@host:5432/database',
      )
      .optional(),
    OPSPILOT_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
    PORT: z
      .string()
      .regex(/^\d+$/, PORT_RULE)
      .transform(Number)
      .refine((port) => port >= 1 && port <= 65535, PORT_RULE)
      .default(3000),
    OPSPILOT_HOST: z
      .string()
      .refine((text) => isIP(text) !== 0, 'must be an IP address, such as 0.0.0.0')
      .default('127.0.0.1'),
    OPSPILOT_URL: z
      .string()
      .refine(isOrigin, 'must be an address with no path, such as https://opspilot.example.com')
      .transform((text) => new URL(text).origin)
      .optional(),
  })
  .transform((env) => ({
    home: path.resolve(env.OPSPILOT_HOME),
    databaseUrl: env.DATABASE_URL,
    secret: env.OPSPILOT_SECRET,
    port: env.PORT,
    host: env.OPSPILOT_HOST,
    publicUrl: env.OPSPILOT_URL,
  }))
export type Settings = z.infer<typeof settingsSchema>

/** A variable that is blank counts as unset. */
export function readSettings(env: Record<string, string | undefined> = process.env): Settings {
  const trimmed = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined])
  return parseOrRefuse(settingsSchema, Object.fromEntries(trimmed))
}
