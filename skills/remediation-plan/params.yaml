# Actions held in reserve for less likely causes (at most 2), and the confidence that such a cause needs.
reserveActions: 2
reserveMinConfidence: 0.2
# The shares of traffic, in percent, that get an L2 change before all of it does.
canaryPercents: [10, 50]
# Scaling multiplies the replicas by this.
scaleFactor: 2

# A value is known good with this many baseline samples from its time, and at most this share of errors.
minBaselineSamples: 10
healthyErrorCeiling: 0.02

# A vital is healthy within the largest of these distances from its baseline:
# this many robust standard deviations,
toleranceSpreads: 4
# this share of the baseline (latency and errors),
toleranceShare: 0.5
# and this share of all requests (errors and availability).
errorTolerance: 0.01

# Traffic is comparable from this share of the baseline or of the incident's level, whichever is lower,
comparableTrafficShare: 0.5
# and never below this share of the baseline.
minTrafficShare: 0.1

# An index must bring the statement's mean time down to this share of what it was.
statementShare: 0.2
# The most columns in a proposed index.
maxIndexColumns: 4
# A longer statement, in characters, is left to a person.
maxStatementLength: 20000
