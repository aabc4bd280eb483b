# How long a failed fix counts against trying it again. It can be raised, and never set below a day.
failureMemoryMs: 86400000
