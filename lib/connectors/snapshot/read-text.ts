import { readFile, stat } from 'node:fs/promises'
import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { isRefusal, messageOf, Refusal } from '@/lib/domain/refusal'

const MIB = 1024 * 1024

/** The text of a plain or gzipped file. The limit holds both before and after unpacking. */
export async function readText(file: string, limitMib: number): Promise<string> {
  const maxOutputLength = limitMib * MIB
  const tooLarge = new Refusal('too_large', `${file} holds more than the limit of ${limitMib} MiB`)
  try {
    const stats = await stat(file)
    if (!stats.isFile()) throw new Refusal('invalid', `${file} is not a file`)
    if (stats.size > maxOutputLength) throw tooLarge
    const bytes = await readFile(file)
    const plain = file.endsWith('.gz')
      ? await promisify(gunzip)(bytes, { maxOutputLength, chunkSize: MIB })
      : bytes
    return new TextDecoder().decode(plain)
  } catch (error) {
    if (isRefusal(error)) throw error
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge
    throw new Refusal('invalid', `${file} cannot be read: ${messageOf(error)}`)
  }
}
