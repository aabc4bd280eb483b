'use client'

import { ChevronDown, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem } from '@/components/ui/menu'
import { Notice } from '@/components/ui/notice'
import type { ScenarioView } from '@/lib/domain/views'
import { useOpenIncident, type OpenIncident } from './use-open-incident'

interface DemoProps {
  scenarios: ScenarioView[]
  runDemo: OpenIncident<string>
}

/** One press starts the first scenario; the others are in the menu beside it. */
export function DemoButton({ scenarios, runDemo }: DemoProps): ReactNode {
  const { run, pending, error } = useOpenIncident(runDemo)
  const [first] = scenarios
  if (!first) return null
  return (
    <div className="space-y-2">
      {/* React replays a form that is sent before the page's scripts have loaded; a click would be lost. */}
      <form className="flex" action={() => run(first.name)}>
        <Button variant="primary" className="rounded-r-none" pending={pending} type="submit">
          <Play />
          Run a demo incident
        </Button>
        <Menu
          className="w-96"
          trigger={
            <Button
              variant="primary"
              aria-label="Choose a demo"
              disabled={pending}
              className="rounded-l-none border-l-primary-foreground/25 px-2"
            >
              <ChevronDown />
            </Button>
          }
        >
          {scenarios.map((scenario) => (
            <MenuItem key={scenario.name} className="block py-2" onSelect={() => run(scenario.name)}>
              <Scenario {...scenario} />
            </MenuItem>
          ))}
        </Menu>
      </form>
      {error && (
        <Notice tone="danger" className="max-w-xs">
          {error}
        </Notice>
      )}
    </div>
  )
}

export function DemoCards({ scenarios, runDemo }: DemoProps): ReactNode {
  const { run, pending, error } = useOpenIncident(runDemo)
  return (
    <div className="grid w-full max-w-3xl grid-cols-1 gap-3 sm:grid-cols-2">
      {scenarios.map((scenario) => (
        <button
          key={scenario.name}
          disabled={pending}
          onClick={() => run(scenario.name)}
          className="flex gap-3 rounded-lg border bg-card p-4 text-left shadow-xs transition-colors hover:border-accent/50 disabled:opacity-60"
        >
          <Play className="mt-0.5 size-4 shrink-0 text-accent" />
          <Scenario {...scenario} />
        </button>
      ))}
      {error && (
        <Notice tone="danger" className="col-span-full">
          {error}
        </Notice>
      )}
    </div>
  )
}

function Scenario({ name, title, description }: ScenarioView): ReactNode {
  return (
    <span className="grid content-start gap-1">
      <span className="font-medium">{title}</span>
      <span className="text-[13px] text-muted-foreground">{description}</span>
      <code className="text-xs text-muted-foreground">{name}</code>
    </span>
  )
}
