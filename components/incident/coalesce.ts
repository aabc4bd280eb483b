/** One run at a time. However many calls come during a run, one more run follows it. */
export function coalesce(run: () => Promise<void>): () => void {
  let running = false
  let wanted = false

  function call(): void {
    wanted = running
    if (running) return
    running = true
    void run().finally(() => {
      running = false
      if (wanted) call()
    })
  }
  return call
}
