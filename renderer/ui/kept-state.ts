import { create } from 'zustand';

/** Makes a hook like `useState` whose value is kept by key, so that it is still there after a look at another session. */
export function createKeptState<Value>(initial: Value): (key: string | number) => [Value, (value: Value) => void] {
  const useAll = create<Record<string, { value: Value }>>(() => ({}));
  return function useKept(key) {
    const kept = useAll((all) => all[key]);
    return [kept ? kept.value : initial, (value) => useAll.setState({ [key]: { value } })];
  };
}
