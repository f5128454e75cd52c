import { useEffect } from 'react';
import { navigate, useNavigation } from '../../app/navigation.ts';
import type { ListItem } from './list-model.ts';

function keepOnly(items: ListItem[]): void {
  const { current, selection, comparing } = useNavigation.getState();
  if (selection.length <= 1 || current === null || comparing !== null) return;
  const listed = new Set(items.map(({ session }) => session.key));
  const kept = listed.has(current) ? selection.filter((key) => listed.has(key)) : [current];
  if (kept.length < selection.length) navigate({ selection: kept });
}

/** A session that leaves the list leaves the selection too, so that nothing unseen is forgotten or archived with it. */
export function useListedSelection(items: ListItem[]): void {
  useEffect(() => keepOnly(items), [items]);
  useEffect(() => () => keepOnly([]), []);
}
