interface TabsProps<Tab> {
  label: string;
  tabs: readonly (readonly [tab: Tab, label: string])[];
  selected: Tab;
  onSelect: (tab: Tab) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Tab extends string>({ label, tabs, selected, onSelect }: TabsProps<Tab>) {
  return (
    <div className="tabs" role="tablist" aria-label={label}>
      {tabs.map(([tab, text], index) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === selected}
          tabIndex={tab === selected ? 0 : -1}
          onClick={() => onSelect(tab)}
          onKeyDown={({ key, currentTarget }) => {
            const next = (index + (STEPS[key] ?? 0) + tabs.length) % tabs.length;
            if (next === index) return;
            onSelect(tabs[next]?.[0] ?? tab);
            currentTarget.parentElement?.querySelectorAll('button')[next]?.focus();
          }}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
