# An environment's own `watch` replaces these three times.
watch:
  # The time between two looks at the measurements.
  intervalMs: 30000
  # How long each canary step is watched.
  stepMs: 180000
  # How long the finished change is watched.
  finalMs: 600000
# A watch that is short of samples, or ends on a doubtful one, goes on for up to this share of its time.
overtimeShare: 1
# The longest wait for a write to reach the running service.
liveWithinMs: 300000
# Tries at reading or writing a target that fails, and the pause between two.
attempts: 3
retryMs: 1000

# The level before a change is the median of this many of the latest samples.
beforeSamples: 5
# Samples from before it go back this long, or this many final watches where that is shorter.
lookbackMs: 300000
lookbackWatches: 4
# The fewest samples that are judged (at least 2). As many in a row must be worse for the result to be.
minSamples: 3
# A sample is worse when it is this many times as far from the baseline as the level before, and the limit.
worseFactor: 1.3
# The share of samples in the later half of a watch that may miss the limit. One always may.
missShare: 0.2
# A series has stopped once this many of its usual gaps, and one look, pass with no sample.
staleGaps: 3
# Samples from before the change that a chart shows.
chartSamplesBefore: 30
