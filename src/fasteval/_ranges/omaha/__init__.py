"""The notation of Omaha ranges.

A term marks the choices of as many cards as it names. The marks are then widened a card at a time
to whole holes, so the same reader serves four, five and six cards.
"""
