import { render } from "preact";
import { App } from "./App.tsx";
import { engineModule } from "./engine/assets.ts";
import { unsaved } from "./project/saving.ts";
import { listenForArrivals } from "./share/arrivals.ts";
import "./styles/index.css";
import { restoreTheme } from "./ui/theme.ts";

restoreTheme();
listenForArrivals();
addEventListener("beforeunload", (event) => {
  if (unsaved.value.size > 0) event.preventDefault();
});
render(<App />, document.body);

// What the first match does not need is fetched for use offline only once the engine is here.
if (import.meta.env.MODE === "site" && "serviceWorker" in navigator) {
  engineModule()
    .then(() => navigator.serviceWorker.register("sw.js"))
    .catch(() => undefined);
}
