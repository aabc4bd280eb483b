import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import { ValueChange } from '@/components/ui/value-change'
import type { Operation } from '@/lib/domain/actions'

/** Exactly what an action changes. */
export function OperationChange({ operation }: { operation: Operation }): ReactNode {
  if (operation.type === 'create_index') {
    return (
      <div className="space-y-2">
        <CodeBlock label={`DDL to run on ${operation.database}`} code={operation.ddl} />
        <CodeBlock label="DDL to undo it" code={operation.undoDdl} />
      </div>
    )
  }
  const name = 'key' in operation ? operation.key : operation.type === 'scale' ? 'replicas' : 'release'
  return <ValueChange name={name} from={operation.from} to={operation.to} />
}
