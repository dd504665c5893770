models:
  - name: source_files
    description: One row per file seen. Each file in a zip counts as one.
    columns:
      - {name: file_name, data_type: varchar, description: "The name as delivered, without folders."}
      - {name: sha256, data_type: varchar, description: Checksum of the bytes as delivered. NULL if it could not be opened.}
      - {name: format, data_type: varchar, description: The format recognised from the content. NULL if none was.}
      - {name: status, data_type: varchar, description: "`loaded`, `superseded` by a corrected file, or `rejected`."}
      - {name: row_count, data_type: bigint, description: Rows that the file put into the raw tables.}
      - {name: message, data_type: varchar, description: "Why it was rejected, what replaced it, or what its reader noted."}
      - {name: site_codes, data_type: "varchar[]", description: The stations or sites that it has rows for.}
      - {name: first_time_utc, data_type: timestamp, description: Time of its first row.}
      - {name: last_time_utc, data_type: timestamp, description: Time of its last row.}
      - {name: edition, data_type: bigint, description: "The version that the file states for itself, else 0."}
      - {name: is_simulated, data_type: boolean, description: Whether the file declares itself simulated.}
      - {name: credit, data_type: varchar, description: How its source asks to be cited.}
      - {name: path, data_type: varchar, description: "Where the file, or the zip that holds it, was found."}
