import { lazy, type MouseEvent, Suspense } from 'react';
import { create } from 'zustand';

export interface MenuEntry {
  label: string;
  keys?: string;
  run: () => void;
}

export interface OpenMenu {
  anchor: Element;
  /** A line is drawn between groups. */
  groups: MenuEntry[][];
}

const MenuPopover = lazy(async () => ({ default: (await import('./menu-popover.tsx')).MenuPopover }));
const useMenu = create<{ menu: OpenMenu | null }>(() => ({ menu: null }));

export function openMenu(event: MouseEvent, groups: MenuEntry[][]): void {
  event.preventDefault();
  useMenu.setState({ menu: { anchor: event.currentTarget, groups } });
}

export function MenuHost() {
  const { menu } = useMenu();
  return <Suspense>{menu && <MenuPopover {...menu} onClose={() => useMenu.setState({ menu: null })} />}</Suspense>;
}
