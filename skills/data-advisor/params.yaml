maxSuspects: 3 # the leading candidates of an unconfirmed diagnosis that each get advice of their own
