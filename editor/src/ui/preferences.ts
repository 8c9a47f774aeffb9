/** Small things that the page remembers. A browser may refuse storage; they are then only forgotten. */
function lenient(storage: () => Storage) {
  return {
    getItem(key: string): string | null {
      try {
        return storage().getItem(key);
      } catch {
        return null;
      }
    },
    setItem(key: string, value: string): void {
      try {
        storage().setItem(key, value);
      } catch {}
    },
  };
}

export const preferences = lenient(() => localStorage);
export const tabPreferences = lenient(() => sessionStorage);
