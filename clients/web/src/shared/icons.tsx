// Each icon is one stroked path in a box of 24 by 24.

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 21a9 9 0 100-18 9 9 0 000 18zM9.5 9.5a2.5 2.5 0 114 2c-.9.7-1.5 1.1-1.5 2.2M12 17v.01",
  scores: "M4 5h16v14H4zM4 10h16M10 5v14",
  log: "M5 7h14M5 12h14M5 17h8",
  settings: "M4 8h8M16 8h4M4 16h4M12 16h8M14 6a2 2 0 100 4 2 2 0 000-4zM10 14a2 2 0 100 4 2 2 0 000-4z",
  menu: "M12 4a1 1 0 100 2 1 1 0 000-2zM12 11a1 1 0 100 2 1 1 0 000-2zM12 18a1 1 0 100 2 1 1 0 000-2z",
  chat: "M5 5h14a1 1 0 011 1v9a1 1 0 01-1 1h-8l-4 4v-4H5a1 1 0 01-1-1V6a1 1 0 011-1z",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM5 20c.5-3.5 3.3-5 7-5s6.5 1.5 7 5",
  people:
    "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM3 19c.4-3 2.8-4 6-4s5.6 1 6 4M16 5.5a3.5 3.5 0 010 6M18 15.3c1.7.6 2.7 1.7 3 3.7",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM20 14v.01M14 20v.01",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  dash: "M7 12h10",
  next: "M9 5l7 7-7 7",
  first: "M18 6l-6 6 6 6M7 6v12",
  last: "M6 6l6 6-6 6M17 6v12",
  play: "M8 5.5v13l11-6.5z",
  pause: "M9 6v12M15 6v12",
};

export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export const IconButton = ({
  icon,
  label,
  onClick,
  kind = "",
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
  kind?: string;
}) => (
  <button type="button" class={`icon-button ${kind}`} aria-label={label} title={label} onClick={onClick}>
    <Icon name={icon} />
  </button>
);

export const Avatar = ({ name, seat }: { name: string; seat: number }) => (
  <span class={`avatar seat-${seat}`} aria-hidden="true">
    {[...name][0]?.toUpperCase()}
  </span>
);
