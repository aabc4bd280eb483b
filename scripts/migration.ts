import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { Command } from 'commander'
import { migrate } from '@/lib/runtime/migrate'
import { throwawayPostgres } from '@/test/throwaway-postgres'
import { schemaDiff } from './schema-diff'

const FOLDER = 'prisma/migrations'

/** What schema.prisma has that the migrations lack. */
async function missingSql(): Promise<string | null> {
  const { url, release } = await throwawayPostgres()
  try {
    await migrate(url)
    return await schemaDiff(url, readFileSync('prisma/schema.prisma', 'utf8'))
  } finally {
    await release()
  }
}

async function write(file: string): Promise<void> {
  const sql = await missingSql()
  if (!sql) return console.log('The migrations already match the schema.')
  writeFileSync(`${FOLDER}/${file}`, `-- Up Migration\n\n${sql.trim()}\n`)
  console.log(`Wrote ${FOLDER}/${file}. Read it: a change of type comes out as a drop and an add.`)
}

const program = new Command('npm run migration --')

program
  .command('new <name>')
  .description('write the changes to schema.prisma as a new migration')
  .action((name: string) => write(`${Date.now()}_${name}.sql`))

program
  .command('redo')
  .description('write the latest migration again, if it has not been released')
  .action(async () => {
    const latest = readdirSync(FOLDER).sort().at(-1)
    if (!latest) throw new Error('There is no migration to write again.')
    writeFileSync(`${FOLDER}/${latest}`, '-- Up Migration\n')
    await write(latest)
  })

program
  .command('check')
  .description('fail if the migrations do not match schema.prisma')
  .action(async () => {
    const sql = await missingSql()
    if (sql) program.error(`The migrations lack this part of schema.prisma:\n\n${sql}`)
    console.log('The migrations match the schema.')
  })

await program.parseAsync()
