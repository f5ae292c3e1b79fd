interface:
  display_name: "Persistent agent runtime"
  short_description: "Map an agent that keeps running"
  default_prompt: "Use $turritopsis-persistent-agent-runtime to choose the Stages of this project."
