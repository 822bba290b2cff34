"""A SCORM 1.2 package: the game's page and assets, with a manifest, in a ZIP file."""

import re
from pathlib import Path

from lxml import etree

from medgame.export.archive import zipped
from medgame.export.assets import used_assets
from medgame.export.page import PAGE, page
from medgame.play.attempt import fingerprint
from medgame.story.game import Game

_PACKAGING = "http://www.imsproject.org/xsd/imscp_rootv1p1p2"
_ADL = "http://www.adlnet.org/xsd/adlcp_rootv1p2"
_LONGEST_TITLE = 200
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def scorm_package(game: Game, folder: Path) -> bytes:
    files = {PAGE: page(game, scorm=True).encode(), **used_assets(game, folder)}
    return zipped({"imsmanifest.xml": _manifest(game, list(files)), **files})


def _manifest(game: Game, files: list[str]) -> bytes:
    # The story's title, since the report's may name the diagnosis.
    title = _NOT_XML.sub(" ", game.storyline.title)[:_LONGEST_TITLE].strip() or "MedGame"
    manifest = etree.Element(
        f"{{{_PACKAGING}}}manifest",
        {"identifier": f"medgame-{fingerprint(game)}", "version": "1"},
        nsmap={None: _PACKAGING, "adlcp": _ADL},
    )
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema").text = "ADL SCORM"
    _add(metadata, "schemaversion").text = "1.2"
    organization = _add(
        _add(manifest, "organizations", default="course"), "organization", identifier="course"
    )
    _add(organization, "title").text = title
    _add(_add(organization, "item", identifier="game", identifierref="page"), "title").text = title
    resource = _add(_add(manifest, "resources"), "resource", identifier="page", type="webcontent", href=PAGE)
    resource.set(f"{{{_ADL}}}scormtype", "sco")
    for file in files:
        _add(resource, "file", href=file)
    return etree.tostring(manifest, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _add(parent: etree._Element, name: str, **attributes: str) -> etree._Element:
    return etree.SubElement(parent, f"{{{_PACKAGING}}}{name}", attributes)
