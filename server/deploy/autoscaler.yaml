apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tickwire
spec:
  fleetName: tickwire
  policy:
    # Not Counter: after a rollout it would count the free rooms of retiring servers, which no
    # allocation takes, and so leave the Fleet with no new server.
    type: Buffer
    buffer:
      # Ready servers, besides all that are Allocated.
      bufferSize: 2
      # In a rollout the retiring servers count too, so allow twice what the load needs.
      maxReplicas: 314
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 5
