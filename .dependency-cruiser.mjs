/** Lowest first. A folder may import those on lower floors, and none on its own or above. */
const floors = [
  ['lib/domain'],
  ['lib/intake', 'lib/connectors', 'lib/notifiers', 'lib/tracing'],
  ['lib/skills', 'lib/memory', 'lib/tools'],
  ['lib/agents'],
  ['lib/services', 'lib/evals'],
  ['lib/pipeline'],
  ['lib/runtime', 'lib/mcp'],
  ['app', 'lib/cli'],
]

const inside = (...folders) => `^(${folders.join('|')})/`
const forbid = (name, from, to) => ({ name, severity: 'error', from, to })
const prisma = ['lib/services/generated', 'node_modules/@prisma']

export default {
  forbidden: [
    ...floors.flatMap((floor, level) =>
      floor.map((folder) =>
        forbid(
          'only-lower-floors',
          { path: inside(folder) },
          { path: '^(app|lib)/', pathNot: inside(folder, ...floors.slice(0, level).flat()) },
        ),
      ),
    ),
    forbid('every-folder-has-a-floor', { path: '^lib/', pathNot: inside(...floors.flat()) }, {}),
    forbid(
      'components-import-only-domain',
      { path: inside('components') },
      { path: inside('app', 'lib'), pathNot: inside('lib/domain') },
    ),
    forbid('lib-has-no-components', { path: inside('lib') }, { path: inside('components') }),
    forbid(
      'prisma-only-in-services-and-runtime',
      { pathNot: inside('lib/services', 'lib/runtime') },
      { path: inside(...prisma) },
    ),
    forbid(
      'diagnose-needs-no-server',
      { path: '^lib/cli/diagnose\\.ts$' },
      { path: inside(...prisma, 'node_modules/(next|pg|@dbos-inc)'), reachable: true },
    ),
    forbid('no-test-support', {}, { path: inside('test', 'e2e', 'scripts') }),
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
  ],
  options: {
    exclude: { path: '\\.test\\.tsx?$' },
    doNotFollow: { path: inside('node_modules', 'lib/services/generated') },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
}
