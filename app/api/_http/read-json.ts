import { maskText } from '@/lib/domain/masking'
import { messageOf, Refusal } from '@/lib/domain/refusal'

/** Reads a body as JSON whatever its Content-Type says, and stops as soon as it passes the limit. */
export async function readJson(request: Request, limitMiB: number): Promise<unknown> {
  const refuseOver = (bytes: number): void => {
    if (bytes > limitMiB * 2 ** 20)
      throw new Refusal('too_large', `The body is over the limit of ${limitMiB} MiB`)
  }
  refuseOver(Number(request.headers.get('content-length')))
  const chunks: Uint8Array[] = []
  let bytes = 0
  const collect = (chunk: Uint8Array): void => {
    refuseOver((bytes += chunk.length))
    chunks.push(chunk)
  }
  // Cancelling would close the connection before the refusal is sent.
  await request.body?.pipeTo(new WritableStream({ write: collect }), { preventCancel: true })
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
  } catch (error) {
    const fault = bytes === 0 ? 'it is empty' : maskText(messageOf(error))
    throw new Refusal('invalid', `The body is not valid JSON: ${fault}`)
  }
}
