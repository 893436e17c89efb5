import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Balance } from "./balance/Balance.tsx";
import { Console } from "./console/Console.tsx";
import { asProblems } from "./engine/shown.ts";
import { Home } from "./home/Home.tsx";
import { Make } from "./make/Make.tsx";
import { Manual } from "./manual/Manual.tsx";
import { Play } from "./play/Play.tsx";
import { CannotOpen, type Studio, openStudio, resume } from "./project/studio.ts";
import { ArrivalDialog } from "./share/ArrivalDialog.tsx";
import { Share } from "./share/Share.tsx";
import { Output } from "./ui/Output.tsx";
import { Elsewhere, Status, StorageWarning } from "./ui/Status.tsx";
import { Button, capitalised } from "./ui/controls.tsx";
import { downloadAll } from "./ui/download.ts";
import { useLoaded } from "./ui/hooks.ts";
import { VIEWS, type View, linkTo, route } from "./ui/route.ts";
import { switchTheme } from "./ui/theme.ts";

const SCREENS: Record<View, (props: { studio: Studio }) => JSX.Element> = {
  play: Play,
  make: Make,
  balance: Balance,
  share: Share,
  console: Console,
};

function Failure({ error }: { error: unknown }): JSX.Element {
  const problems = asProblems(error instanceof CannotOpen ? error.cause : error);
  return (
    <section class="panel narrow">
      <h1>This project cannot be opened</h1>
      <Output output={[problems]} />
      {error instanceof CannotOpen && <Button does={() => downloadAll(error.saved.files)}>Download its files</Button>}
    </section>
  );
}

function ProjectScreen({ id, view }: { id: string; view: View }): JSX.Element {
  const failureOf = (error: unknown): { id: string; error: unknown } => ({ id, error });
  const failure = useLoaded(() => resume(id).then(() => null, failureOf), [id]).value;
  const [studio, Screen] = [openStudio.value, SCREENS[view]];
  if (failure?.id === id) return <Failure error={failure.error} />;
  if (studio?.project.id !== id) return <p class="loading">Opening your game…</p>;
  return studio.project.isElsewhere.value ? <Elsewhere id={id} /> : <Screen key={id} studio={studio} />;
}

function Header({ studio }: { studio: Studio | null }): JSX.Element {
  const here = route.value;
  const current = (isHere: boolean): "page" | undefined => (isHere ? "page" : undefined);
  return (
    <header class="top">
      <a class="brand" href="#/" aria-label="Kumite: all games">
        <span class="seal" aria-hidden="true" />
        Kumite
      </a>
      {studio && here.sort !== "home" && (
        <>
          <span class="game-title">{studio.project.state.game.title}</span>
          <nav aria-label="This game">
            {VIEWS.map((view) => (
              <a
                href={linkTo(studio.project.id, view)}
                aria-current={current(here.sort === "project" && here.view === view)}
              >
                {capitalised(view)}
              </a>
            ))}
          </nav>
        </>
      )}
      <div class="tools">
        <a href="#/manual" aria-current={current(here.sort === "manual")}>
          Manual
        </a>
        <Button look="quiet" label="Switch between light and dark" does={switchTheme}>
          ◐
        </Button>
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const [here, studio, main] = [route.value, openStudio.value, useRef<HTMLElement>(null)];
  const place = here.sort === "project" ? here.view : here.sort;
  const isFirst = useRef(true);
  // As after a link to another page, a screen reader starts again from the top.
  useEffect(() => {
    document.title = place === "home" ? "Kumite" : `${capitalised(place)} · Kumite`;
    if (!isFirst.current && !main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
    isFirst.current = false;
    scrollTo(0, 0);
  }, [place]);
  return (
    <>
      <Header studio={studio} />
      <main ref={main} tabIndex={-1}>
        <StorageWarning studio={studio} />
        {here.sort === "home" && <Home />}
        {here.sort === "manual" && <Manual {...here} />}
        {here.sort === "project" && <ProjectScreen {...here} />}
      </main>
      <ArrivalDialog />
      <Status studio={studio} />
    </>
  );
}
