import { createRoot } from "react-dom/client";
import "./theme.css";
import { connect } from "./core/rpc";
import { App } from "./panels/App";

connect();
createRoot(document.getElementById("root")!).render(<App />);
