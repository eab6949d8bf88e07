## Search

search-exhausted = Ran every sequence of up to { $length } commands that the system offers: { $count } sequences.
search-random = Ran { $count } random scenarios of up to { $longest } commands, { $commands } commands in all.
search-no-proof = None gave an error finding. That is evidence, not proof: a longer or rarer scenario might.
