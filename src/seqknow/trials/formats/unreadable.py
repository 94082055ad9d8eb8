"""Formats that labs have and that are not read: what each is, and how to get a table out of it."""

from seqknow.errors import InputError

_EXPORT = "Export the trials from it as CSV"
_E_DATAAID = "Open it in E-DataAid (E-Merge joins several), and use File > Export to save tab-delimited text"
_MATLAB = "a MATLAB file", "In MATLAB, put the trials in a table and save it with writetable(trials, 'trials.csv')"
_PYTHON = "Load it in Python, and save the trials with pandas' to_csv()"

_BY_SUFFIX = {
    ".edat .edat2 .edat3 .emrg .emrg2 .emrg3": ("an E-Prime data file", _E_DATAAID),
    ".mat": _MATLAB,
    ".psydat": ("a PsychoPy .psydat file", "Use the .csv file that PsychoPy saved beside it, or its saveAsWideText()"),
    ".pkl .pickle": ("a Python pickle", _PYTHON),
    ".npy .npz": ("a NumPy file", _PYTHON),
    ".feather .arrow": ("an Arrow file", _PYTHON),
    ".h5 .hdf5": ("an HDF5 file", _PYTHON),
    ".dta": ("a Stata file", "In Stata, use `export delimited`"),
    ".sas7bdat .xpt": ("a SAS file", "In SAS, use PROC EXPORT with DBMS=CSV"),
    ".por": ("an SPSS portable file", "Save it from SPSS as .sav or CSV"),
    ".jasp": ("a JASP file", _EXPORT),
    ".omv": ("a jamovi file", _EXPORT),
    ".numbers": ("a Numbers spreadsheet", _EXPORT),
    ".db .sqlite .sqlite3 .mdb .accdb": ("a database", _EXPORT),
    ".xml .html .htm": ("an XML or HTML document", _EXPORT),
    ".pdf .doc .docx .odt .rtf": ("a document", "Save the table of trials as CSV, from the program that made it"),
    ".tar .tgz .7z .rar": ("an archive", "Unpack it, and name its files"),
}
# For files whose names do not give them away.
_BY_FIRST_BYTES = {
    b"MATLAB ": _MATLAB,
    b"PK\x03\x04": ("a workbook or a zip archive under another name", "Give it the ending .xlsx or .zip"),
    b"\x1f\x8b": ("a compressed file under another name", "Give it the ending .gz, or .rds if it is from R"),
    b"$FL": ("an SPSS file under another name", "Give it the ending .sav"),
    b"<?xml": ("an XML document", _EXPORT),
    b"{\\rtf": ("a rich text document", "Save it as plain text"),
}


def _refusal(what: str, advice: str) -> InputError:
    return InputError(f"This is {what}, which seqknow does not read. {advice}.")


def check_suffix(suffix: str) -> None:
    for suffixes, (what, advice) in _BY_SUFFIX.items():
        if suffix in suffixes.split():
            raise _refusal(what, advice)


def check_first_bytes(content: bytes) -> None:
    for start, (what, advice) in _BY_FIRST_BYTES.items():
        if content.startswith(start) and (b"\0" in content[:1000] or start.startswith((b"<", b"{"))):
            raise _refusal(what, advice)


def check_text(text: str) -> None:
    if text.startswith("*** Header Start ***"):
        raise _refusal("E-Prime's raw log", f"Take the .edat file beside it, or make one with E-Recovery. {_E_DATAAID}")
    if "\0" in text:
        raise InputError(
            "This is a binary file, in none of the formats that seqknow reads: text, JSON, workbooks, Parquet, R and "
            "SPSS. Export the trials as CSV from the program that made it. Or is it UTF-16 text without a "
            "byte-order mark? Set `encoding` to utf-16-le then."
        )
