// A button that sticks to the foot of the page stands on `--foot`, so that a notice never covers it.
document.addEventListener("rc:paint", () => {
  const height = document.querySelector(".rc .notice")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--foot", `${height}px`);
});
