// Where one is, kept after the `#` so that the page works under any path and from the disk.

import { computed, signal } from "@preact/signals";

export const VIEWS = ["play", "make", "balance", "share", "console"] as const;
export type View = (typeof VIEWS)[number];

export type Route =
  { sort: "home" } | { sort: "project"; id: string; view: View } | { sort: "manual"; page: string; heading: string };

export const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export const route = computed((): Route => {
  const [, first, second = "", third = ""] = hash.value.split("/");
  if (first === "manual") return { sort: "manual", page: second, heading: third };
  if (first === "project") return { sort: "project", id: second, view: VIEWS.find((it) => it === third) ?? "play" };
  return { sort: "home" };
});

export const linkTo = (id: string, view: View): string => `#/project/${id}/${view}`;

export function go(id: string, view: View): void {
  location.hash = hash.value = linkTo(id, view);
}
