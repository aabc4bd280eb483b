export type Tone = 'neutral' | 'accent' | 'info' | 'success' | 'warning' | 'danger'

export const toneText: Record<Tone, string> = {
  neutral: 'text-muted-foreground',
  accent: 'text-accent',
  info: 'text-info',
  success: 'text-success',
  warning: 'text-warning',
  danger: 'text-danger',
}

export const toneTint: Record<Tone, string> = {
  neutral: 'border-border bg-muted',
  accent: 'border-accent/25 bg-accent-soft',
  info: 'border-info/25 bg-info-soft',
  success: 'border-success/25 bg-success-soft',
  warning: 'border-warning/25 bg-warning-soft',
  danger: 'border-danger/25 bg-danger-soft',
}

/** For stripes and bars. Amber dark enough to read as text would pass for red there. */
export const toneFill: Record<Tone, string> = {
  neutral: 'bg-border',
  accent: 'bg-accent',
  info: 'bg-info',
  success: 'bg-success',
  warning: 'bg-warning-fill',
  danger: 'bg-danger',
}
