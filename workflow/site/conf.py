"""Sphinx's settings. seqknow.report.site.build adds the title and the extensions."""

project = "seqknow"
language = "en"

myst_enable_extensions = ["colon_fence", "deflist", "dollarmath", "smartquotes"]
myst_all_links_external = True  # seqknow.report.site.links checks them, as it does those in tables
myst_footnote_sort = False
smartquotes = False  # MyST's own spare the marks in a user's label
suppress_warnings = ["myst.header"]  # a section that is left out may take a level with it

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["static"]
html_css_files = ["article.css"]
html_js_files = ["article.js", "filters.js", "fit.js"]
templates_path = ["templates"]
html_additional_pages = {"search": "search.html"}
html_favicon = "static/favicon.svg"
html_permalinks_icon = "#"
html_copy_source = False
html_use_index = False
html_show_copyright = False
html_show_sphinx = False
pygments_style = "friendly"
pygments_dark_style = "github-dark"

html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#00598c",
        "color-brand-content": "#00598c",
        "color-brand-visited": "#00598c",
        "color-foreground-primary": "#1d1d1f",
        "color-rule": "#333",
        "color-published": "#6b5200",
        "color-notice": "#b45200",
        "color-notice-background": "#fdf6ee",
        "plate": "none",
    },
    "dark_css_variables": {
        "color-brand-primary": "#7cc4ee",
        "color-brand-content": "#7cc4ee",
        "color-brand-visited": "#7cc4ee",
        "color-foreground-primary": "#dedede",
        "color-rule": "#aaa",
        "color-published": "#d8bd6a",
        "color-notice": "#f0a35e",
        "color-notice-background": "#261e16",
        "plate": "brightness(0.88)",  # dimmed and not inverted, so that captions can name colours
    },
}
