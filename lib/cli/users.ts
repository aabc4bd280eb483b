import { resetPassword } from '@/lib/services/accounts/reset-password'
import { asOperator } from './with-installation'

export async function reset(email: string, options: { json?: boolean }): Promise<void> {
  const result = await asOperator((ctx) => resetPassword(ctx, email))
  console.log(options.json ? JSON.stringify(result) : result.password)
}
