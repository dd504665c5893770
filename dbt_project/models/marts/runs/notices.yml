models:
  - name: notices
    description: One row per thing that a user should know, such as why a station has no estimate or no model.
    columns:
      - {name: site_code, data_type: varchar, description: The station or site. NULL if it concerns all.}
      - {name: topic, data_type: varchar, description: The part of the work that it concerns.}
      - {name: message, data_type: varchar, description: "What happened, and any way out."}
