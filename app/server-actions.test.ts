import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import ts from 'typescript'
import { expect, it } from 'vitest'

const root = path.join(import.meta.dirname, '..')

const isDirective = (node) => ts.isExpressionStatement(node) && node.expression.text === 'use server'
const isExported = (node) =>
  ts.isExportDeclaration(node) ||
  ts.isExportAssignment(node) ||
  node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)
const isType = (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)

/** Nothing may run ahead of `act`, which is what finds the user. */
function startsWithAct(node) {
  const first = node.body?.statements?.find((statement) => !isDirective(statement))
  return /^(return|const \w+ =)( await)? act\(/.test(first?.getText() ?? '')
}

function unguardedActions(text) {
  const source = ts.createSourceFile('actions.tsx', text, ts.ScriptTarget.Latest, true)
  const actions = source.statements.some(isDirective)
    ? source.statements.filter((node) => isExported(node) && !isType(node))
    : []
  const findInline = (node) => {
    if (node.body?.statements?.some(isDirective)) actions.push(node)
    ts.forEachChild(node, findInline)
  }
  findInline(source)
  const importsAct = /import \{[^}]*\bact\b[^}]*\} from '[^']*_server\/session'/.test(text)
  return actions
    .filter((node) => !importsAct || !startsWithAct(node))
    .map((node) => node.name?.text ?? node.getText())
}

it('finds the user first in every server action but those that sign in and out', () => {
  const unguarded = ['app', 'components', 'lib']
    .flatMap((folder) =>
      readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .map((file) => ({ file, text: readFileSync(path.join(root, file), 'utf8') }))
    .filter(({ text }) => text.includes('use server'))
    .flatMap(({ file, text }) => unguardedActions(text).map((name) => `${file}: ${name}`))
  expect(unguarded.sort()).toEqual([
    'app/(entrance)/actions.ts: setUpAction',
    'app/(entrance)/actions.ts: signInAction',
    'app/_server/sign-out.ts: signOut',
  ])
})

it.each([
  `'use server'; export async function late() { await write(); return act(read) }`,
  `'use server'; export const arrow = async () => write()`,
  `'use server'; export { write }`,
  `export default function Page() { async function inline() { 'use server'; await write() } }`,
])('would notice %s', (text) => {
  expect(unguardedActions(`${text}\nimport { act } from '@/app/_server/session'`)).toHaveLength(1)
})
