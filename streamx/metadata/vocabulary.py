"""The words of bylines and date lines in the web's main languages, in lower case."""

from typing import Final


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The word before a name: "by", "Author:", and the verb of "written by"
BY: Final = _set("by von vom par por di door av af przez")
ROLES: Final = _set(
    """author authors autor autorin autoren autorinnen autora auteur auteure autrice autore text
    texte texto words writer contributor contributors interview escribe автор текст yazar penulis
    作者 记者 記者 文 著者 글"""
)
CREDITS: Final = _set(
    """written posted published submitted created authored story article post words reported text
    recipe started asked geschrieben verfasst veröffentlicht erstellt gepostet eingestellt artikel
    beitrag ein interview kommentar gastbeitrag écrit publié posté rédigé escrito publicado postado
    scritto pubblicato geschreven skrevet skriven"""
)
# Before "by", these credit someone other than the author.
OTHER_CREDITS: Final = _set(
    """reviewed edited checked verified approved photo photos photograph photographs photography
    image images illustration illustrations illustrated foto fotos bild powered sponsored presented
    designed design hosted translated übersetzt sort sorted filter shop browse search sold trusted
    used liked loved backed supported updated modified"""
)

CONJUNCTIONS: Final = _set("and und et y e en och og i и & + / 、")
PARTICLES: Final = _set(
    "von van de der den del della di da das do dos du la le el al bin ter zu v."
)
# What follows a name, and is no part of it
AFTER_NAME: Final = _set(
    """on in at am um le el il op for from für with mit updated published posted last reviewed
    edited date stand aktualisiert veröffentlicht follow share read min comments comment is ist was
    said says wrote about view see photo photos foto fotos illustration sponsored | · • - – — » ⋅ ∙
    @"""
)
WEEKDAYS: Final = _set("mon tue wed thu fri sat sun")
DEGREES: Final = _set("phd md mba msc ma ms mph rd rdn rn dvm cpa cfa cfp jd esq do lcsw psyd")
SUFFIXES: Final = _set("jr sr ii iii iv inc llc ltd")
JOBS: Final = _set(
    """editor writer reporter correspondent contributor director manager founder cofounder ceo cto
    cmo coo president expert specialist analyst engineer professor senior head lead chief principal
    journalist columnist consultant strategist officer producer coordinator dietitian educator
    representative partner attorney university redakteur redakteurin korrespondent korrespondentin
    master experte expertin rechtsanwalt chefredakteur journaliste periodista"""
)
# Placeholders, and the labels of links
NOBODY: Final = _set(
    """admin administrator author authors autor auteur unknown null none undefined user guest name
    by superuser webmaster viewprofile
    readmore viewall allposts allebeiträge profile about home bio you more
    stand veröffentlicht published posted updated share follow"""
)
GROUPS: Final = _set(
    """team staff editorial editors redaktion redacción rédaction redazione news media magazine
    magazin online gmbh inc llc ltd association university institute clinic agency group"""
)

# Parts of the words that introduce the date of a change, and a date that is not the page's
CHANGE_STEMS: Final = tuple(
    _set(
        """updat modifi edited revised reviewed aktualis geändert änderung bearbeit jour actualiz
        atualiz aggiorn bijgewerkt stand: zuletzt обновл 更新 수정"""
    )
)
PUBLICATION_STEMS: Final = tuple(_set("publi posted veröffentlicht erschienen pubblicat"))
OTHER_DATE_STEMS: Final[tuple[str, ...]] = (
    *_set("join regist since founded born expire deadline until accessed retrieved inscri http"),
    "seit ",  # with what follows it, as "Seite" is a page
    "seit:",
)

# Common given names, which tell a bare name from a category's: "Laura Stone" from "Home Decor"
GIVEN_NAMES: Final = _set(
    """aaron abby adam adrian ahmed aisha alan albert alberto alejandro alessandro alex alexander
    alexandra alexandre ali alice alicia alison allison alyssa amanda amber amit amy ana andre
    andrea andreas andrew andrés andy angela anja ann anna anne annie anthony antoine antonio
    arthur ashley barbara ben benjamin bernd beth bill bob brad brandon brenda brett brian brittany
    bruce bruno bryan caitlin camille carl carla carlos carmen carol caroline catherine charles
    charlie charlotte chloe chris christian christina christine christoph christopher claire clara
    claudia colin courtney craig cristina dan dana daniel daniela danielle dave david deborah denis
    dennis derek diana diane diego dirk dmitry dominic donna doug dylan eduardo edward elena elise
    elizabeth ellen emily emma emmanuel eric erica erik erin ethan eva evan fabian fatima felix
    fernando fiona florian francesca francesco francisco frank françois gabriel gary george
    giovanni giulia giuseppe greg gregory guillaume hannah hans harry heather heike helen henry
    holly hugo ian igor isabel isabelle ivan jack jacob jake james jamie jan jane janet jared jason
    javier jay jean jeff jeffrey jenna jennifer jenny jens jeremy jesse jessica jill jim joanna joe
    joel johannes john jon jonas jonathan jorge jose joseph josh joshua josé joão juan judith julia
    julian julie julien justin jörg jürgen karen karin karl kate katharina katherine kathleen
    kathryn katie katja katrin keith kelly ken kevin kim kimberly klaus kristen kristin kyle lars
    laura lauren laurent leah lena leo liam linda lindsay lisa liz luca lucas lucy luis lukas luke
    manuel marc marco marcus margaret maria marie marina mario mark markus marta martin martina
    mary maría matt matteo matthew matthias max maya megan melanie melissa michael michel michelle
    miguel mike mohamed mohammed molly monica moritz muhammad nadia nancy natalia natalie nathalie
    nathan neil nicholas nick nicolas nicole nina noah olga oliver olivia olivier omar oscar pablo
    pamela paolo patricia patrick paul paula pedro peter petra phil philip philipp philippe pierre
    piotr priya rachel rafael rahul raj ralf rebecca ricardo richard rick rob robert roberto robin
    roger ross ruth ryan sabine sam samantha samuel sandra sara sarah scott sean sebastian sergey
    sergio shannon sharon simon simone sofia sophia sophie spencer stefan stefanie stephanie
    stephen steve steven susan susanne sven tara teresa thomas tim timothy tina tobias todd tom
    tony tracy travis trevor tyler uwe valerie vanessa victor victoria vincent walter wendy william
    wolfgang zach zachary zoe"""
)
