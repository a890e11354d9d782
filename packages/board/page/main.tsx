import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/lists.css";
import "./styles/charts.css";
import "./styles/run.css";
import "./styles/actions.css";

render(<App />, document.body);
