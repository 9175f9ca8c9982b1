"""The characters that the line recognisers know."""

ASCII = "".join(map(chr, range(32, 127)))
ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØŒÙÚÛÜßàáâãäåæçèéêëìíîïñòóôõöøœùúûüýÿ"
SIGNS = "€£¥¢°±×÷§©®™µ«»¿¡–—‘’“”•²³½¼¾"
ALPHABET = ASCII + ACCENTED + SIGNS
