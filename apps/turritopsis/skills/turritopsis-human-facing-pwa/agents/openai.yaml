interface:
  display_name: "Human-facing web app"
  short_description: "Map the app that a person uses to reach an agent"
  default_prompt: "Use $turritopsis-human-facing-pwa to choose the Stages of this project."
