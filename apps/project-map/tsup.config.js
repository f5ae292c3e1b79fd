export { webApp as default } from "@turnal/ui/tsup";
