# When a series has shifted from its baseline.
shift:
  deviations: 4 # robust standard deviations from the median of the baseline
  minPoints: 3 # points that must be that far out; fewer in a window of five or less
  minShareOfWindow: 0.1 # how long a shift that is already over must have lasted
  minDurationMs: 5 # the least change in a duration
  # The least change, as a share of the baseline.
  relative:
    latency: 0.5
    client-latency: 0.5
    errors: 1
    availability: 0.01
    traffic: 0.5
    cpu: 0.3
    memory: 0.2
    saturation: 0.2
    network: 0.7
    other: 0.7
  # The least change, as a share of the whole, in a series whose unit is `ratio` or `%`.
  ofWhole:
    errors: 0.01
    cpu: 0.15
    memory: 0.1
    saturation: 0.15

# When errors have surged.
surge:
  minCount: 3 # fewer in the window are noise
  factor: 4 # times as many as the baseline leads one to expect

metrics:
  saturatedShare: 0.8 # a resource used this far is at its limit

spans:
  minCalls: 5 # calls of an operation, in the baseline and in the window, before their times are compared

statements:
  minMeanMs: 100 # a faster statement is never called slow
  slowdown: 3 # times its mean in the baseline
  rowsExaminedPerRow: 1000 # rows read for each row returned, from which a statement reads too many
  sameMagnitude: 5 # a statement accounts for a rise in latency that is within this factor of its own

changes:
  leadMs: 3600000 # how long before the onset a change can still be a suspect
  clockSkewMs: 5000 # how long after it

# A finding's strength, from 0 to 1, grows with its size.
strength:
  saturated: 0.85 # the least for a resource that reached its limit
  withoutBaseline: 0.6 # what is left when there is too little baseline to tell that it is new
  precedented: 0.4 # ... when the baseline has seen the like
  warning: 0.7 # ... when the lines are only warnings
  ceased: 0.4 # ... when the errors stopped long ago, as those of a start-up do

# How well evidence fits its cause, where it does not show it outright.
fit:
  releaseThenExceptions: 0.8 # new exceptions follow a release, but do not name it
  suggestive: 0.7 # a sign that other causes give too, such as more traffic
  limitUnknown: 0.6 # a resource is used more, and its limit is not known
  unknown: 0.5 # a component serves badly, with no sign of why
  timing: 0.4 # a change came shortly before the onset
  roomLeft: 0.3 # a resource is used more, but is far from its limit

ranking:
  explained: 0.25 # what is left of the score of a suspect that another explains
  leastScoreToExplain: 0.4 # the share of that score which the other must have
  offThePath: 0.6 # what is left when no reported service depends on the suspect
  sameOnsetMs: 120000 # onsets this close together give no order
  maxCandidates: 5 # in a diagnosis
  maxRuledOut: 10 # at most half of them changes

verdict:
  closeRivalShare: 0.4 # a rival with this share of the leader's confidence prevents `confirmed`
  minConfidence: 0.5 # and so does a leader below this
