apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tickwire
spec:
  fleetName: tickwire
  policy:
    type: Counter
    # All in rooms.
    counter:
      key: rooms
      bufferSize: 500
      minCapacity: 1000
      maxCapacity: 125000
