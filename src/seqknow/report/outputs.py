"""The marks by which a running notebook, the job that executes it and the site recognise each other's work."""

BUILDING = "SEQKNOW_BUILDING"  # in the kernel's environment during a build, and not in JupyterLab
EXHIBIT = "exhibit"  # the metadata of an output that is a figure or a table: its anchor, label and files' stem
FORMATS = ("svg", "pdf")  # of a figure's files
CODE_LINK = "<!--code-->"  # where the site puts the link to an exhibit's code
RECORDS = "pages"  # the folder of the results that holds each page's record, from which a notebook opens its page
WORKED = "worked"  # the tag of a code cell that the page shows open
OPENING = "parameters"  # the tag of the cell that opens the Page, which the site leaves out
