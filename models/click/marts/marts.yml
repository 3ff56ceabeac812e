version: 2

models:
  - name: click_days
    description: "One row per day, with its click rate."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [date]}}]
    columns:
      - {name: date, data_type: date, description: "The day, in the run's time zone."}
      - {name: impressions, data_type: bigint, description: "Usable impressions, with or without a label."}
      - {name: labelled, data_type: bigint, description: Those known to have been clicked or not.}
      - {name: clicks, data_type: bigint, description: Those that were clicked.}
      - {name: click_rate, data_type: double, description: Clicks over labelled impressions.}

  - name: click_positions
    description: "One row per position, with its click rate."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [position], nullable: [position]}}]
    columns:
      - {name: position, data_type: int, description: Where on the screen the video was shown. Null if the log does not say.}
      - {name: impressions, data_type: bigint, description: "Usable impressions, with or without a label."}
      - {name: labelled, data_type: bigint, description: Those known to have been clicked or not.}
      - {name: clicks, data_type: bigint, description: Those that were clicked.}
      - {name: click_rate, data_type: double, description: Clicks over labelled impressions.}

  - name: click_hours
    description: "One row per hour of the day, with its click rate."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [hour]}}]
    columns:
      - {name: hour, data_type: int, description: "The hour, in the run's time zone."}
      - {name: impressions, data_type: bigint, description: "Usable impressions, with or without a label."}
      - {name: labelled, data_type: bigint, description: Those known to have been clicked or not.}
      - {name: clicks, data_type: bigint, description: Those that were clicked.}
      - {name: click_rate, data_type: double, description: Clicks over labelled impressions.}

  - name: click_networks
    description: "One row per network, with its click rate."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [network]}}]
    columns:
      - {name: network, data_type: string, description: "The kind of network, or unknown."}
      - {name: impressions, data_type: bigint, description: "Usable impressions, with or without a label."}
      - {name: labelled, data_type: bigint, description: Those known to have been clicked or not.}
      - {name: clicks, data_type: bigint, description: Those that were clicked.}
      - {name: click_rate, data_type: double, description: Clicks over labelled impressions.}
