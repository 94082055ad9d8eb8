// The page reads without this script. It opens the code behind a figure.

function toggleCode(event) {
  const code = document.getElementById(event.currentTarget.hash.slice(1));
  event.preventDefault();
  code.open = !code.open;
  if (code.open) code.scrollIntoView({ block: "nearest" });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("a.to-code").forEach((link) => link.addEventListener("click", toggleCode));
});
