"""Data that are published at an address: the config's `data.download`, and fetching what the folder lacks."""

import re
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Annotated, Self
from urllib.parse import quote

from pydantic import AfterValidator, Field, model_validator

from seqknow.errors import InputError
from seqknow.settings import Settings

NAME = "{name}"  # in an address, it stands for each file's name


def _web_address(url: str) -> str:
    if not url.startswith(("https://", "http://")):
        raise ValueError("an address starts with https:// or http://")
    return url


def _inside_the_folder(name: str) -> str:
    path = PureWindowsPath(name)  # which knows both kinds of slash, and drives
    if not path.name or path.anchor or ".." in path.parts:
        raise ValueError("a file's name must not lead out of the folder")
    return name


def _checksum(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise ValueError("a checksum is the 64 characters that `sha256sum FILE` prints")
    return text.lower()


FileName = Annotated[str, AfterValidator(_inside_the_folder)]
Checksum = Annotated[str, AfterValidator(_checksum)]


class Download(Settings):
    url: Annotated[str, AfterValidator(_web_address)]
    folder: str = "data"  # where the files are kept, from the config's folder
    checksums: dict[FileName, Checksum] = Field(min_length=1)  # each file's SHA-256

    @model_validator(mode="after")
    def _tells_files_apart(self) -> Self:
        if len(self.checksums) > 1 and NAME not in self.url:
            raise ValueError(f"with several files, the url needs {NAME} in the place of a file's name")
        return self

    def address(self, name: str) -> str:
        return self.url.replace(NAME, quote(name))

    def path(self, name: str, config_folder: Path | str) -> Path:
        return Path(config_folder, Path(self.folder).expanduser(), name).resolve()

    def missing(self, config_folder: Path | str) -> list[str]:
        """The names of the files that are not there yet."""
        return [name for name in self.checksums if not self.path(name, config_folder).is_file()]

    def intact(self, config_folder: Path | str) -> list[str]:
        """The names of the files that are there, and have their checksums."""
        names = []
        for name, checksum in self.checksums.items():
            path = self.path(name, config_folder)
            if path.is_file() and sha256(path.read_bytes()).hexdigest() == checksum:
                names.append(name)
        return names


def fetch(download: Download, config_folder: Path) -> None:
    """Download the files that are not there. One that is there is checked, and never replaced."""
    config_folder.mkdir(parents=True, exist_ok=True)  # a path such as ../data leads nowhere without it
    missing = download.missing(config_folder)
    intact = download.intact(config_folder)
    for name in download.checksums:
        if name not in missing and name not in intact:
            raise InputError(
                f"{download.path(name, config_folder)} does not have the checksum that `data.download` gives it. "
                "Move or delete it, and it will be downloaded again."
            )
    for name in missing:
        _retrieve(download, name, config_folder)


def _retrieve(download: Download, name: str, config_folder: Path) -> None:
    """A file gets its name only once it is whole and has its checksum."""
    import pooch  # only now, since every build loads this module
    import requests

    path = download.path(name, config_folder)
    try:
        pooch.retrieve(download.address(name), download.checksums[name], fname=path.name, path=path.parent)
    except requests.HTTPError as error:
        fault = f"The server did not give {name}: {error}."
    except requests.exceptions.ChunkedEncodingError:
        fault = f"The transfer of {name} broke off."
    except requests.RequestException:
        fault = f"{name} could not be downloaded. Is there a network?"
    except ValueError:
        fault = f"What the server sent as {name} does not have its checksum, and was not kept."
    else:
        return
    raise InputError(f"{fault}\n{_by_hand(download, config_folder)}")


def _by_hand(download: Download, config_folder: Path) -> str:
    """Which files to put where."""
    missing = download.missing(config_folder)
    folder = download.path("", config_folder)
    source = download.address(missing[0]) if len(missing) == 1 else download.url
    return (
        "Try again, or fetch the files that are missing yourself.\n"
        f"  From:  {source}\n"
        f"  Into:  {folder}\n"
        f"  Files: {', '.join(missing)}"
    )
