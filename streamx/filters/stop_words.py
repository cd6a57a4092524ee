"""Prose is rich in its language's commonest words. Menus, tag clouds and spam are not."""

import string
from collections.abc import Sequence
from functools import cache

_PUNCTUATION = string.punctuation + "“”„‘’‚«»‹›¿¡…–—।،؛؟"
# jusText's lists, by language code. Languages without spaces have none, as they have no words to
# count. Korean is left out too: it joins its particles to their nouns.
_LISTS = """af:Afrikaans sq:Albanian ar:Arabic arz:Arabic an:Aragonese hy:Armenian ast:Asturian
az:Azerbaijani eu:Basque be:Belarusian bn:Bengali bpy:Bishnupriya_Manipuri bs:Bosnian br:Breton
bg:Bulgarian ca:Catalan ceb:Cebuano cv:Chuvash hr:Croatian cs:Czech da:Danish nl:Dutch en:English
eo:Esperanto et:Estonian fi:Finnish fr:French gl:Galician ka:Georgian de:German el:Greek
gu:Gujarati ht:Haitian he:Hebrew hi:Hindi hu:Hungarian is:Icelandic io:Ido ig:Igbo id:Indonesian
ga:Irish it:Italian jv:Javanese kn:Kannada kk:Kazakh ku:Kurdish ky:Kyrgyz la:Latin lv:Latvian
lt:Lithuanian lmo:Lombard nds:Low_Saxon lb:Luxembourgish mk:Macedonian ms:Malay ml:Malayalam
mt:Maltese mr:Marathi nap:Neapolitan ne:Nepali new:Newar no:Norwegian_Bokmal nn:Norwegian_Nynorsk
oc:Occitan fa:Persian pms:Piedmontese pl:Polish pt:Portuguese qu:Quechua ro:Romanian ru:Russian
sr:Serbian sh:Serbo_Croatian scn:Sicilian sk:Slovak sl:Slovenian es:Spanish su:Sundanese
sw:Swahili sv:Swedish tl:Tagalog ta:Tamil te:Telugu tr:Turkish tk:Turkmen uk:Ukrainian ur:Urdu
uz:Uzbek vi:Vietnamese vo:Volapuk wa:Walloon war:Waray_Waray cy:Welsh fy:West_Frisian
pnb:Western_Panjabi yo:Yoruba"""
LIST_NAMES = dict(entry.split(":") for entry in _LISTS.split())


@cache
def stop_list(code: str) -> frozenset[str]:
    """As `bare_words` spells them. Empty for a language that cannot be judged this way."""
    if code not in LIST_NAMES:
        return frozenset()
    from justext import get_stoplist

    return frozenset(bare_words(" ".join(get_stoplist(LIST_NAMES[code]))))


def bare_words(text: str) -> list[str]:
    """In lower case, without the punctuation around them."""
    words = text.lower().replace("’", "'").split()
    return [bare for word in words if (bare := word.strip(_PUNCTUATION))]


def stop_share(words: Sequence[str], stop_words: frozenset[str]) -> float:
    return sum(map(stop_words.__contains__, words)) / len(words) if words else 0.0
