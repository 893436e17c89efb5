import { useEffect, useState } from "preact/hooks";
import { type Problems, asProblems } from "../engine/shown.ts";

export interface Loaded<T> {
  value?: T;
  problems?: Problems;
}

/** The result of the latest load. The one before it stays until then, so that nothing flickers. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let isLatest = true;
    const show = (result: Loaded<T>): void => {
      if (isLatest) setLoaded(result);
    };
    load().then(
      (value) => show({ value }),
      (error: unknown) => show({ problems: asProblems(error) }),
    );
    return () => (isLatest = false);
  }, inputs);
  return loaded;
}

/** A value, once it has stayed the same for a while. */
export function useSteady<T>(value: T, milliseconds: number): T {
  const [steady, setSteady] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSteady(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return steady;
}
