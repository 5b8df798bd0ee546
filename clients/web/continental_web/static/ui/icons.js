// Each icon is one stroked path in a box of 24 by 24.

export const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 21a9 9 0 100-18 9 9 0 000 18zM9.5 9.5a2.5 2.5 0 114 2c-.9.7-1.5 1.1-1.5 2.2M12 17v.01",
  scores: "M4 5h16v14H4zM4 10h16M10 5v14",
  log: "M5 7h14M5 12h14M5 17h8",
  settings: "M4 8h8M16 8h4M4 16h4M12 16h8M14 6a2 2 0 100 4 2 2 0 000-4zM10 14a2 2 0 100 4 2 2 0 000-4z",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  dash: "M7 12h10",
  next: "M9 5l7 7-7 7",
  first: "M18 6l-6 6 6 6M7 6v12",
  last: "M6 6l6 6-6 6M17 6v12",
  play: "M8 5.5v13l11-6.5z",
  pause: "M9 6v12M15 6v12",
};
