import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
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

/** The width of the element that is given the ref, or 0 until it is laid out. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const [element, [width, setWidth]] = [useRef<HTMLDivElement>(null), useState(0)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(element.current?.clientWidth ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
