import type { Library } from './library.ts';

export interface StoreRow {
  id: number;
  path: string;
  watched: number;
}

export function listStores({ archive }: Library): StoreRow[] {
  return archive.all('select id, path, watched from store order by id');
}

export function addStore({ archive }: Library, path: string, watched: boolean): void {
  archive.run(
    'insert into store (path, watched) values (?, ?) on conflict do update set watched = excluded.watched',
    path,
    Number(watched),
  );
}
