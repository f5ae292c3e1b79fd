interface:
  display_name: "Agent memory"
  short_description: "Map a system that remembers for an agent"
  default_prompt: "Use $turritopsis-agent-memory to choose the Stages of this project."
