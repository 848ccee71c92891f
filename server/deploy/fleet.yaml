apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tickwire
spec:
  # No replicas: the autoscaler sets them, and each `kubectl apply` would set them back.
  scheduling: Packed
  # After a rollout this marks the old servers that still have matches. The allocation passes them
  # by, so they empty, return to Ready and are replaced.
  allocationOverflow:
    labels:
      retiring: "true"
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 7777
          # One number for both: desktop viewers use UDP, and browsers TCP.
          protocol: TCPUDP
      # A node may be drained: on SIGTERM the matches play out. The default, Never, blocks that.
      eviction:
        safe: OnUpgrade
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          capacity: 800
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9777"
        spec:
          # How long matches may play on after SIGTERM.
          terminationGracePeriodSeconds: 1800
          containers:
            - name: tickwire
              image: tickwire
              imagePullPolicy: IfNotPresent
              args: [serve, pong, --agones, --bind, 0.0.0.0, --http-bind, 0.0.0.0, --http-port, "9777"]
              resources:
                requests:
                  cpu: "1"
                  memory: 256Mi
                limits:
                  # No limit on CPU: throttling would make ticks late.
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: state
                  mountPath: /var/lib/tickwire
          volumes:
            # Each pod makes its own key here, and gives Agones the fingerprint.
            - name: state
              emptyDir: {}
